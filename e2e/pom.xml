<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.github.warptally</groupId>
    <artifactId>warptally-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>warptally-e2e</artifactId>
  <description>The end-to-end tests, and the programs that measure the figures of the docs.</description>

  <dependencies>
    <dependency>
      <groupId>io.github.warptally</groupId>
      <artifactId>warptally-profilers</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.github.warptally</groupId>
      <artifactId>warptally-samples</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <!-- The profilers' jar holds these classes. -->
    <dependency>
      <groupId>io.github.warptally</groupId>
      <artifactId>warptally-native</artifactId>
      <scope>test</scope>
    </dependency>
    <!-- The tests run its jar as a process, so it only has to be built first. -->
    <dependency>
      <groupId>io.github.warptally</groupId>
      <artifactId>warptally-harness</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>tools.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.platform</groupId>
      <artifactId>junit-platform-console</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <annotationProcessorPaths combine.children="append">
            <path>
              <groupId>org.openjdk.jmh</groupId>
              <artifactId>jmh-generator-annprocess</artifactId>
              <version>${jmh.version}</version>
            </path>
          </annotationProcessorPaths>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <skipIfEmpty>true</skipIfEmpty>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-install-plugin</artifactId>
        <configuration>
          <skip>true</skip>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <configuration>
          <!-- They share the cores with each other. One that passes only the second time is reported as a flake. -->
          <rerunFailingTestsCount>1</rerunFailingTestsCount>
          <systemPropertyVariables>
            <warptally.test.target>${project.build.directory}</warptally.test.target>
            <warptally.test.lessons>${project.basedir}/../samples/target/benchmarks.jar</warptally.test.lessons>
            <warptally.test.command>${project.basedir}/../harness/target/warptally.jar</warptally.test.command>
          </systemPropertyVariables>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- Gathers the libraries that scripts/pack-gpu-tests packs. -->
    <profile>
      <id>gpu-tests</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-dependency-plugin</artifactId>
            <version>3.11.0</version>
            <executions>
              <execution>
                <phase>package</phase>
                <goals>
                  <goal>copy-dependencies</goal>
                </goals>
                <configuration>
                  <outputDirectory>${project.build.directory}/test-libraries</outputDirectory>
                  <!-- benchmarks.jar holds these, and the tests do without the last. -->
                  <excludeGroupIds>io.github.warptally,org.openjdk.jmh,net.sf.jopt-simple,org.apache.commons,net.bytebuddy</excludeGroupIds>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
