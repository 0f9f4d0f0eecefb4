@echo off
rem The `candela` command: a copy of Electron that has a console runs the command line as Node.
setlocal
rem Electron removes these two.
if defined NODE_OPTIONS set "CANDELA_SAVED_NODE_OPTIONS=%NODE_OPTIONS%"
if defined NODE_EXTRA_CA_CERTS set "CANDELA_SAVED_NODE_EXTRA_CA_CERTS=%NODE_EXTRA_CA_CERTS%"
set ELECTRON_RUN_AS_NODE=1
"%~dp0..\..\candela-console.exe" "%~dp0..\app.asar\dist\entry.cjs" %*
exit /b %errorlevel%
