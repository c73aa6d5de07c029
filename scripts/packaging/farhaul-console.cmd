@echo off
rem Runs a command such as "check", and shows what it printed.
rem farhaul.exe has no console of its own, but it can write to a file, and a script waits for it.
setlocal
set "output=%TEMP%\farhaul-%RANDOM%%RANDOM%.txt"
"%~dp0farhaul.exe" %* >"%output%" 2>&1
set "status=%ERRORLEVEL%"
type "%output%"
del "%output%"
exit /b %status%
