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
  <mime-type type="application/x-orrery-capture">
    <comment>Orrery physics capture</comment>
    <icon name="orrery"/>
    <!-- By content alone, since other programs write .mcap files too. -->
    <magic priority="60">
      <match type="string" offset="0" value="\211MCAP0\r\n">
        <match type="string" offset="17" value="\6\0\0\0orrery"/>
      </match>
    </magic>
  </mime-type>
</mime-info>
