<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>local.orrery.Orrery</id>
  <name>Orrery</name>
  <summary>Edit 3D scenes, and scrub their physics like keyframes</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <description>
    <p>
      Orrery is a scene editor and physics debugger. Each edit re-simulates the worlds that it affects in the
      background, and the playhead can go to any moment in either direction. A ray can be cast at that moment, and
      one that misses says why.
    </p>
    <p>It imports and exports common model formats, renders images and video, and can be scripted in Lua.</p>
  </description>
  <launchable type="desktop-id">local.orrery.Orrery.desktop</launchable>
  <provides>
    <binary>orrery</binary>
    <mediatype>application/x-orrery-scene</mediatype>
    <mediatype>application/x-orrery-capture</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
