<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-orrery-scene">
    <comment>Orrery scene</comment>
    <sub-class-of type="application/json"/>
    <icon name="orrery"/>
    <glob pattern="*.orrery"/>
    <magic priority="40">
      <match type="string" offset="1:16" value="&quot;orrery&quot;:"/>
    </magic>
  </mime-type>
</mime-info>
