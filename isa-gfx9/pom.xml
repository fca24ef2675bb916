<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.gfxisa</groupId>
    <artifactId>gfxisa</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>isa-gfx9</artifactId>
  <name>isa-gfx9</name>
  <description>The targets gfx900 to gfx950: Vega and CDNA.</description>

  <properties>
    <tables.package>org/gfxisa/gfx9</tables.package>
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
