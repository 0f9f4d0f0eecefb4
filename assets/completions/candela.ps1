# Completes `candela` in PowerShell.
Register-ArgumentCompleter -Native -CommandName candela -ScriptBlock {
  param($current, $command, $cursor)
  $before = $command.CommandElements | Select-Object -Skip 1 | Where-Object { $_.Extent.EndOffset -lt $cursor }
  @($before | ForEach-Object { $_.Extent.Text }) + $current | candela completions --candidates | ForEach-Object {
    $word, $meaning = $_ -split "`t"
    [System.Management.Automation.CompletionResult]::new($word, $word, 'ParameterValue', "$meaning ")
  }
}
