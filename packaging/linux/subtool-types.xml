<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-subtool">
    <comment>Subtool project</comment>
    <comment xml:lang="fr">Projet Subtool</comment>
    <sub-class-of type="application/json"/>
    <icon name="subtool"/>
    <glob pattern="*.subtool"/>
  </mime-type>
  <mime-type type="application/ttml+xml">
    <comment>TTML subtitles</comment>
    <sub-class-of type="application/xml"/>
    <glob pattern="*.ttml"/>
    <glob pattern="*.dfxp"/>
  </mime-type>
</mime-info>
