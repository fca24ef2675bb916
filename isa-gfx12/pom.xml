<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.gfxisa</groupId>
    <artifactId>gfxisa</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>isa-gfx12</artifactId>
  <name>isa-gfx12</name>
  <description>The targets gfx1200 and gfx1201: RDNA4.</description>

  <properties>
    <tables.package>org/gfxisa/gfx12</tables.package>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.gfxisa</groupId>
      <artifactId>isa-core</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.gfxisa</groupId>
      <artifactId>isa-tablegen</artifactId>
      <version>${project.version}</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>
</project>
