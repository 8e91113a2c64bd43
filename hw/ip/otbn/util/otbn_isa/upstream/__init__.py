"""The toolchain under the names and command lines of OpenTitan's scripts."""
