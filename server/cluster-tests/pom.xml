<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.opflow</groupId>
    <artifactId>opflow</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>opflow-cluster-tests</artifactId>
  <description>Runs flows on a real Spark cluster, with Spark off the class path as in the product</description>

  <dependencies>
    <dependency>
      <groupId>dev.opflow</groupId>
      <artifactId>opflow-cli</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.opflow</groupId>
      <artifactId>opflow-testkit</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.opflow</groupId>
      <artifactId>opflow-spark</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <argLine>
            @../../scripts/java.options
            -XX:+UseSerialGC
            -XX:+UnlockDiagnosticVMOptions
            -XX:-DisplayVMOutput
            -XX:CompilerDirectivesFile=src/test/resources/compiler-directives
          </argLine>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
