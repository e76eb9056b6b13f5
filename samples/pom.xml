<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.github.warptally</groupId>
    <artifactId>warptally-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>warptally-samples</artifactId>
  <description>Lessons that each teach a counter.</description>

  <dependencies>
    <dependency>
      <groupId>io.github.warptally</groupId>
      <artifactId>warptally-profilers</artifactId>
    </dependency>
    <!-- The profilers' jar holds these classes. -->
    <dependency>
      <groupId>io.github.warptally</groupId>
      <artifactId>warptally-native</artifactId>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <finalName>benchmarks</finalName>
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
        <executions>
          <!-- Their own builds are a user's, without Error Prone. -->
          <execution>
            <id>standalone-projects</id>
            <goals>
              <goal>testCompile</goal>
            </goals>
            <configuration>
              <compileSourceRoots>
                <root>${project.basedir}/maven/src/main/java</root>
                <root>${project.basedir}/gradle/src/jmh/java</root>
              </compileSourceRoots>
              <outputDirectory>${project.build.directory}/standalone/classes</outputDirectory>
              <generatedTestSourcesDirectory>${project.build.directory}/standalone/generated-sources</generatedTestSourcesDirectory>
              <compilerArgs combine.children="append">
                <arg>${errorprone} -Xep:NullAway:ERROR</arg>
              </compilerArgs>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <configuration>
          <transformers>
            <transformer implementation="org.apache.maven.plugins.shade.resource.ManifestResourceTransformer">
              <mainClass>org.openjdk.jmh.Main</mainClass>
              <manifestEntries>
                <Enable-Native-Access>ALL-UNNAMED</Enable-Native-Access>
                <!-- Left out, since JAVA_TOOL_OPTIONS alone changes them. -->
                <Build-Jdk-Spec/>
                <Build-Tool-Jdk-Spec/>
              </manifestEntries>
            </transformer>
          </transformers>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
