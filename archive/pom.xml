<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.github.warptally</groupId>
    <artifactId>warptally-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>warptally</artifactId>
  <packaging>pom</packaging>
  <name>warptally archive</name>
  <description>The warptally command with its Java runtime, launcher, lessons, shell completion and manual.</description>

  <properties>
    <unpublished>false</unpublished>
  </properties>

  <dependencies>
    <!-- The last of the jars that the archive holds, which only has to be built first. -->
    <dependency>
      <groupId>io.github.warptally</groupId>
      <artifactId>warptally-samples</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <executions>
          <execution>
            <id>completion</id>
            <phase>prepare-package</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <executable>bash</executable>
              <!-- The plugin's outputFile would take in the JVM's own messages too. -->
              <arguments>
                <argument>-c</argument>
                <argument>mkdir -p target; ../scripts/launch ../harness/target/warptally.jar completion >target/completion</argument>
              </arguments>
            </configuration>
          </execution>
          <execution>
            <id>runtime</id>
            <phase>prepare-package</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <executable>${project.basedir}/link-runtime</executable>
              <arguments>
                <argument>target/runtime</argument>
              </arguments>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-assembly-plugin</artifactId>
        <version>3.8.0</version>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>single</goal>
            </goals>
            <configuration>
              <descriptors>
                <descriptor>assembly.xml</descriptor>
              </descriptors>
              <appendAssemblyId>false</appendAssemblyId>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>flatten-maven-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
