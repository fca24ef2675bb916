<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.gfxisa</groupId>
    <artifactId>gfxisa</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>isa-examples</artifactId>
  <name>isa-examples</name>
  <description>Kernels written as Java calls. Not published.</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
    <maven.deploy.skip>true</maven.deploy.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.gfxisa</groupId>
      <artifactId>isa-kernel</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.gfxisa</groupId>
      <artifactId>isa-gfx9</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.gfxisa</groupId>
      <artifactId>isa-gfx11</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
