<tileset name="things" tilewidth="16" tileheight="8">
 <tile id="0"/>
 <tile id="1" type="Key"/>
 <tile id="2" type="Door"><properties><property name="colour" value="red"/></properties></tile>
</tileset>
