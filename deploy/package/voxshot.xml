<?xml version="1.0" encoding="UTF-8"?>
<!-- The files that are voxels by their type. Most .npy, .png and .sqlite files are not. -->
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="model/x-magicavoxel">
    <comment>MagicaVoxel model</comment>
    <glob pattern="*.vox"/>
    <magic><match type="string" offset="0" value="VOX "/></magic>
  </mime-type>
  <mime-type type="model/x-goxel">
    <comment>Goxel model</comment>
    <glob pattern="*.gox"/>
    <magic><match type="string" offset="0" value="GOX "/></magic>
  </mime-type>
  <mime-type type="model/x-qubicle">
    <comment>Qubicle model</comment>
    <glob pattern="*.qb"/>
  </mime-type>
  <mime-type type="model/x-binvox">
    <comment>binvox voxel grid</comment>
    <glob pattern="*.binvox"/>
    <magic><match type="string" offset="0" value="#binvox"/></magic>
  </mime-type>
  <mime-type type="model/x-sponge-schematic">
    <comment>Sponge schematic</comment>
    <sub-class-of type="application/gzip"/>
    <glob pattern="*.schem"/>
  </mime-type>
  <mime-type type="model/x-mcedit-schematic">
    <comment>MCEdit schematic</comment>
    <sub-class-of type="application/gzip"/>
    <glob pattern="*.schematic"/>
  </mime-type>
  <mime-type type="model/x-litematic">
    <comment>Litematica schematic</comment>
    <sub-class-of type="application/gzip"/>
    <glob pattern="*.litematic"/>
  </mime-type>
  <mime-type type="model/x-minecraft-structure">
    <comment>Minecraft structure</comment>
    <sub-class-of type="application/gzip"/>
    <glob pattern="*.nbt"/>
  </mime-type>
  <mime-type type="model/x-mcstructure">
    <comment>Minecraft Bedrock structure</comment>
    <glob pattern="*.mcstructure"/>
  </mime-type>
  <mime-type type="model/x-minecraft-region">
    <comment>Minecraft region</comment>
    <glob pattern="*.mca"/>
    <glob pattern="*.mcr"/>
    <glob pattern="*.linear"/>
  </mime-type>
  <mime-type type="model/x-mcworld">
    <comment>Minecraft Bedrock world</comment>
    <sub-class-of type="application/zip"/>
    <glob pattern="*.mcworld"/>
  </mime-type>
  <mime-type type="model/x-luanti-schematic">
    <comment>Luanti schematic</comment>
    <!-- Video and TypeScript have this extension too. With a weight below theirs, only the
         signature makes a file ours. -->
    <glob pattern="*.mts" weight="10"/>
    <magic><match type="string" offset="0" value="MTSM"/></magic>
  </mime-type>
</mime-info>
