<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.gfxisa</groupId>
    <artifactId>gfxisa</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>isa-core</artifactId>
  <name>isa-core</name>
  <description>The table-driven decoder, encoder, printer and parser. It knows no generation.</description>

  <dependencies>
    <dependency>
      <groupId>org.gfxisa</groupId>
      <artifactId>isa-api</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
