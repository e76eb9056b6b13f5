<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.github.warptally</groupId>
    <artifactId>warptally-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>warptally-native</artifactId>
  <description>jextract's bindings to NVIDIA's libraries, HIP, PAPI and Linux. Regenerate them; never edit them.</description>

  <properties>
    <spotless.skip>true</spotless.skip>
    <errorprone>-Xplugin:ErrorProne -XepExcludedPaths:.* -XepOpt:NullAway:OnlyNullMarked=true</errorprone>
  </properties>
</project>
