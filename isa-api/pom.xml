<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.gfxisa</groupId>
    <artifactId>gfxisa</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>isa-api</artifactId>
  <name>isa-api</name>
  <description>Targets, instructions, operands and the service interface.</description>
</project>
