<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.gfxisa</groupId>
    <artifactId>gfxisa</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>isa-tablegen</artifactId>
  <name>isa-tablegen</name>
  <description>Compiles readable instruction tables into the resources that isa-core reads. Build time only.</description>

  <dependencies>
    <dependency>
      <groupId>org.gfxisa</groupId>
      <artifactId>isa-core</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>com.google.guava</groupId>
      <artifactId>guava</artifactId>
    </dependency>
  </dependencies>
</project>
