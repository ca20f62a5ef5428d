<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.opflow</groupId>
    <artifactId>opflow</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>opflow-onnx</artifactId>
  <description>Writes a model with its preprocessing as ONNX</description>

  <dependencies>
    <dependency>
      <groupId>dev.opflow</groupId>
      <artifactId>opflow-api</artifactId>
      <version>${project.version}</version>
    </dependency>
    <!-- For the classes that are generated from ONNX's schema. -->
    <dependency>
      <groupId>org.tribuo</groupId>
      <artifactId>tribuo-util-onnx</artifactId>
      <version>4.3.2</version>
    </dependency>
    <dependency>
      <groupId>tools.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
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
      <artifactId>opflow-prepare</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.opflow</groupId>
      <artifactId>opflow-neural</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.opflow</groupId>
      <artifactId>opflow-classic</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.microsoft.onnxruntime</groupId>
      <artifactId>onnxruntime</artifactId>
      <version>1.22.0</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
