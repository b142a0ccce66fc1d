<?xml version="1.0" encoding="UTF-8"?>
<!-- Packs the archive. The runner's pom sets root, built and version. -->
<project default="archive">
  <target name="archive">
    <property name="top" value="hostgate-${version}"/>
    <delete dir="${built}/share"/>
    <java classname="dev.hostgate.cli.manual.ManualWriter" classpath="${built}/hostgate.jar" fork="true" failonerror="true">
      <arg file="${built}/share"/>
      <arg value="${version}"/>
    </java>
    <delete file="${built}/${top}.tar.gz"/>
    <tar destfile="${built}/${top}.tar.gz" compression="gzip" longfile="posix">
      <tarfileset dir="${built}" prefix="${top}" includes="hostgate" filemode="755"/>
      <tarfileset dir="${root}" prefix="${top}" includes="README.md,CHANGELOG.md,LICENSE,docs/**"/>
      <tarfileset dir="${root}/runner/src/main/shell" prefix="${top}/shell" includes="*.sh,*.options"/>
      <tarfileset dir="${root}/runner/src/main/shell" prefix="${top}/shell" excludes="*.sh,*.options" filemode="755"/>
      <tarfileset dir="${built}" prefix="${top}" includes="hostgate.jar,lib/*.jar,share/**"/>
    </tar>
  </target>
</project>
