<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.opflow</groupId>
    <artifactId>opflow</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>opflow-ship</artifactId>
  <description>Models on their way to production: saving, refitting, gates and drift</description>

  <dependencies>
    <dependency>
      <groupId>dev.opflow</groupId>
      <artifactId>opflow-api</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.opflow</groupId>
      <artifactId>opflow-evaluate</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.opflow</groupId>
      <artifactId>opflow-onnx</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-math3</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.opflow</groupId>
      <artifactId>opflow-testkit</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.opflow</groupId>
      <artifactId>opflow-data</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.opflow</groupId>
      <artifactId>opflow-classic</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
