# SPDX-License-Identifier: GPL-2.0-only
project('box', 'c')

executable('box', 'box.c', dependencies: dependency('streamcrypt'))
executable('box-static', 'box.c', dependencies: dependency('streamcrypt', static: true))
