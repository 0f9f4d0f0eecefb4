# Adds the folder of the `candela` command to the user's PATH, or removes it. NSIS itself would cut a long PATH short.
param([switch]$Remove)
$ErrorActionPreference = 'Stop'

$bin = Join-Path $PSScriptRoot 'bin'
$key = [Microsoft.Win32.Registry]::CurrentUser.CreateSubKey('Environment')
# Entries such as %USERPROFILE%\bin must stay as they are written.
$path = $key.GetValue('Path', '', 'DoNotExpandEnvironmentNames')
$folders = @($path -split ';' | Where-Object { $_ -and $_ -ne $bin })
if (-not $Remove) { $folders += $bin }
$key.SetValue('Path', ($folders -join ';'), 'ExpandString')
