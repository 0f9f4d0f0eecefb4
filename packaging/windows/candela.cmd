@echo off
rem The `candela` command: Electron runs the command line as Node.
setlocal
set ELECTRON_RUN_AS_NODE=1
"%~dp0..\..\Candela.exe" "%~dp0..\app.asar\dist\cli.js" %*
exit /b %errorlevel%
