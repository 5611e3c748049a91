<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-sandtable+json">
    <comment>Sandtable document</comment>
    <sub-class-of type="application/json"/>
    <icon name="sandtable"/>
    <glob pattern="*.scene.json"/>
    <glob pattern="*.tree.json"/>
    <glob pattern="*.states.json"/>
    <glob pattern="*.htn.json"/>
    <glob pattern="*.study.json"/>
    <glob pattern="*.training.json"/>
  </mime-type>
  <mime-type type="application/x-sandtable-recording">
    <comment>Sandtable recording</comment>
    <icon name="sandtable"/>
    <glob pattern="*.sandrun"/>
  </mime-type>
</mime-info>
