@echo off
rem Starts Opflow on the Java runtime that it came with.
setlocal
set "root=%~dp0."

rem The JVM refuses two collectors, so the user's choice replaces ours.
set "collector=-XX:+UseParallelGC"
for %%o in (%OPFLOW_JAVA_OPTS%) do for %%c in (Serial G1 Z Shenandoah) do (
  if "%%o"=="-XX:+Use%%cGC" set "collector="
)

set "tuning="
if "%~1"=="predict" if not defined OPFLOW_JAVA_OPTS set tuning="@%root%\lib\predict.options"

"%root%\runtime\bin\java.exe" "@%root%\lib\java.options" %collector% %tuning% ^
  "-Dopflow.home=%root%" -Dopflow.editor=editor -Dopflow.sdk=sdk ^
  "-XX:SharedArchiveFile=%root%\lib\classes.jsa" %OPFLOW_JAVA_OPTS% ^
  -jar "%root%\lib\opflow-launcher.jar" %*
exit /b %errorlevel%
