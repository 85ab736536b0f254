@echo off
rem Open this user's Subtool projects with the bundle in this folder, and offer it for subtitle files.
set "classes=HKCU\Software\Classes"
reg add "%classes%\Subtool.File\DefaultIcon" /ve /d "%~dp0subtool-editor.exe" /f
reg add "%classes%\Subtool.File\shell\open\command" /ve /d "\"%~dp0subtool-editor.exe\" \"%%1\"" /f
reg add "%classes%\.subtool" /ve /d Subtool.File /f
for %%s in (srt vtt ass ssa ttml dfxp stl scc sbv) do reg add "%classes%\.%%s\OpenWithProgids" /v Subtool.File /f
