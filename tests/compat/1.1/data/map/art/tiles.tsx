<?xml version="1.0" encoding="UTF-8"?>
<tileset name="tiles" tilewidth="8" tileheight="8" tilecount="5" columns="5">
 <image source="tiles.png" width="40" height="8"/>
 <tile id="1"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="2"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="3">
  <objectgroup>
   <object x="0" y="0" width="4" height="2"/>
   <object x="2" y="2" width="6" height="6">
    <properties><property name="sensor" type="bool" value="true"/></properties>
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="4">
  <properties>
   <property name="prefab" type="file" value="chest.yaml"/>
   <property name="probe.all.count" type="int" value="4"/>
  </properties>
 </tile>
</tileset>
