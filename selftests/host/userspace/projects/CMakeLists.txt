# SPDX-License-Identifier: GPL-2.0-only
cmake_minimum_required(VERSION 3.10)
project(box C)

find_package(PkgConfig REQUIRED)
pkg_check_modules(STREAMCRYPT REQUIRED IMPORTED_TARGET streamcrypt)
add_executable(box box.c)
target_link_libraries(box PkgConfig::STREAMCRYPT)
