#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-only
# timeout: 900
"""libstreamcrypt, installed and then used from outside the checkout; and on other CPUs."""

import functools
import json
import os
import re
import shlex
import shutil
import subprocess
import tempfile
from pathlib import Path

from userspace.cases import Skip, case, make, run_cases
from userspace.packager import opens_the_frozen_file

# isort: split
from testbed import host, released, tools
from testbed.manual import from_docs

HERE = Path(__file__).resolve().parent / "userspace"
HEADERS = sorted({path.stem for path in host.CHECKOUT.glob("include/streamcrypt/*.h")}
                 - {"lowmc", "twinkle"})
FIELDS = ("key", "iv", "aad", "plaintext", "ciphertext", "tag")
STRICT = ("-Wall", "-Wextra", "-Werror")
scratch = tempfile.TemporaryDirectory()


@functools.cache
def prefix():
    place = Path(scratch.name) / "it's my #1 prefix"
    make("install-tools", f"PREFIX={place}")
    os.environ.update(PKG_CONFIG_PATH=f"{place}/lib/pkgconfig", LD_LIBRARY_PATH=f"{place}/lib")
    return place


def pkg_config(*options):
    prefix()
    host.need("pkgconf")
    return shlex.split(host.run(["pkg-config", *options, "streamcrypt"]))


@functools.cache
def declared():
    """The functions and algorithms in the installed headers."""
    source = "".join(f"#include <streamcrypt/{name}.h>\n" for name in HEADERS)
    text = subprocess.check_output(["gcc", "-E", "-", *pkg_config("--cflags")], input=source,
                                   text=True)
    return (set(re.findall(r"\b(streamcrypt_\w+)\(", text)),
            set(re.findall(r"extern struct streamcrypt_alg streamcrypt_(\w+);", text)))


def vectors():
    """Each algorithm's known answers."""
    paths = {re.sub(r"^(lol|snow)-", r"\1", path.stem).replace("-", "_"): path
             for path in host.CHECKOUT.glob("vectors/*.json")}
    return {name: json.loads(paths[name].read_text())["vectors"] for name in sorted(declared()[1])}


def write_vectors():
    lines = []
    for name, answers in vectors().items():
        for vector in answers:
            digits = [vector.get(field) or "" for field in FIELDS]
            escaped = (re.sub("..", r"\\x\g<0>", text) for text in digits)
            fields = (f'{{ "{text}", {len(text) // 4} }}' for text in escaped)
            lines.append(f'{{ "{name}", &streamcrypt_{name}, {", ".join(fields)} }},\n')
    Path("vectors.h").write_text("".join(lines))


def build_user(*link, compiler="gcc", language="c"):
    write_vectors()
    shutil.copy(HERE / "user.c", ".")
    host.run([compiler, "-c", "-fPIC", HERE / "inside.c",
              *(f"-I{host.CHECKOUT / path}" for path in (".", "include", "userspace/include"))])
    host.run([compiler, "-O1", "-Wall", "-Werror", "-pthread", "-o", "user", "-x", language,
              "user.c", "-x", "none", "inside.o", *pkg_config("--cflags"), *link])


def loose_objects():
    """The library before its private names were hidden."""
    prefix()
    sources = (host.BUILD / "tools/toolchain/sources").read_text().split()
    return [host.BUILD / f"tools/{name}.o" for name in sources if "command/" not in name]


def calls(check, *flags):
    host.run(["gcc", "-Wall", "-Werror", "-pthread", "-o", "calls", HERE / "calls.c", *flags,
              *pkg_config("--cflags", "--libs")])
    return host.run(["./calls", check])


def levels(*emulator):
    """Run the user, which must pass; return each algorithm's level."""
    found = dict(line.split("-", 1) for line in host.run([*emulator, "./user"]).splitlines()
                 if not line.startswith("qemu"))
    assert set(found) == declared()[1]
    return found


def host_levels():
    """The levels that the library may choose here, by the kernel's list of features."""
    info = Path("/proc/cpuinfo").read_text()
    flags = set(re.findall(r"^flags\s*:(.*)", info, re.MULTILINE)[0].split())
    if {"avx512vbmi", "avx512_vbmi2", "gfni", "vaes", "vpclmulqdq"} <= flags:
        # Some of Intel's slow down for 512-bit registers.
        return {"avx512", "avx2"} if "GenuineIntel" in info else {"avx512"}
    return {"avx2" if {"avx2", "vaes", "vpclmulqdq"} <= flags else
            "aesni" if {"aes", "pclmulqdq"} <= flags else "generic"}


def assert_best(found):
    assert {level.split()[0] for level in found.values()} <= host_levels(), found


@case
def install_and_uninstall_touch_only_their_own():
    def listing():
        return sorted(str(path) for path in Path().rglob("*") if not path.is_dir())

    places = (f"DESTDIR={Path.cwd()}/pi $root", "PREFIX=/usr", "LIBDIR=/usr/lib/multi arch")
    bystanders = ["pi", "pi $root/usr/include/streamcrypt/mine.h"]
    for name in bystanders:
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).touch()
    for _ in ("first", "again"):
        make("install-tools", *places)
    assert listing() == sorted(bystanders + [f"pi $root/usr/{name}" for name in (
        "bin/streamcrypt", "share/man/man1/streamcrypt.1",
        *(f"include/streamcrypt/{name}.h" for name in HEADERS),
        *(f"lib/multi arch/libstreamcrypt.{kind}" for kind in ("a", "so", "so.0")),
        "lib/multi arch/pkgconfig/streamcrypt.pc")])
    assert "root" not in Path("pi $root/usr/lib/multi arch/pkgconfig/streamcrypt.pc").read_text()
    make("uninstall-tools", *places)
    assert listing() == bystanders
    status, said = host.attempt(["make", "uninstall-tools", "PREFIX=here"], host.CHECKOUT)
    assert status and "must begin with /" in said


@case
def it_exports_what_the_headers_declare_and_no_more():
    library = prefix() / "lib/libstreamcrypt.so"
    functions, algorithms = declared()
    for listing in (["-D", library], ["-g", library.with_suffix(".a")]):
        assert set(host.run(["nm", "-j", "--defined-only", *listing]).split()) == \
            functions | {f"streamcrypt_{name}" for name in algorithms}
    about = host.run(["readelf", "-dlW", library])
    assert re.findall(r"\((?:NEEDED|SONAME|RPATH|RUNPATH)\).*\[(.*)\]", about) == \
        ["libc.so.6", "libstreamcrypt.so.0"]
    assert re.search(r"GNU_STACK.* RW ", about) and "TEXTREL" not in about
    assert pkg_config("--modversion") == (host.CHECKOUT / "VERSION").read_text().split()


@case
def each_header_stands_alone_with_no_system_header():
    host.need("g++")
    own = host.run(["gcc", "-print-file-name=include"]).strip()
    for name in HEADERS:
        # A program may have its own idea of the kernel's short names.
        assert "__KERNEL__" not in (prefix() / f"include/streamcrypt/{name}.h").read_text()
        Path("alone").write_text(f"#include <streamcrypt/{name}.h>\nchar u8, u32, u64;\n")
        for language, standard in (("c", "c99"), ("c++", "c++11")):
            host.run(["gcc", "-fsyntax-only", *STRICT, "-pedantic", f"-std={standard}",
                      "-ffreestanding", "-nostdinc", "-isystem", own, *pkg_config("--cflags"),
                      "-x", language, "alone"])


@case
def algorithms_are_found_by_name():
    def size(answers, field):
        return max(len(vector.get(field) or "") for vector in answers) // 2

    version, *listed = calls("list").splitlines()
    assert [version] == pkg_config("--modversion")
    assert sorted(listed) == sorted(f"{name} {size(answers, 'iv')} {size(answers, 'tag')}"
                                    for name, answers in vectors().items())
    calls("no_algorithm")


@case
def boxes_open_and_forgeries_do_not():
    calls("boxes")


@case
def a_failed_start_leaves_no_old_key():
    calls("old_keys")


@case
def empty_buffers_may_be_null():
    calls("batches")


@case
def a_box_has_a_fresh_iv_or_is_not_made():
    calls("fresh_ivs")
    calls("no_entropy", "-DNO_ENTROPY")


def check_samples(burst):
    # The same packets as in the kernel's sample, whose test has the model's answers
    wanted = (host.CHECKOUT / "selftests/nea4_burst.sh").read_text().split("WANTED='")[1]
    assert set(wanted.split("'")[0].splitlines()) < set(host.run([burst]).splitlines())
    assert host.run(["samples/seal_ctypes.py"]) == \
        "37 sealed bytes open as b'hello'\nwith other associated data: Bad message\n"


@case
def the_manuals_programs_run():
    shutil.copytree(host.CHECKOUT / "samples", "samples")
    # The manual's $(pkg-config) cannot take a prefix with spaces, so this one has none.
    make("install-tools", f"PREFIX={Path.cwd()}/.local")
    host.need("pkgconf")
    script = (from_docs("library.md", "Under another prefix")
              + from_docs("library.md", "In a program"))
    said = host.run(["env", f"HOME={Path.cwd()}", "sh", "-ec", script])
    assert 'opens as "hello"\nwith one bit changed: Bad message\n' in said
    for name in ("box", "nea4_user"):
        host.run(["gcc", *STRICT, "-o", name, f"samples/{name}.c",
                  *pkg_config("--cflags", "--libs")])
    check_samples("./nea4_user")


@case
def programs_of_the_last_release_run_without_a_rebuild():
    def sizes(library):
        listing = host.run(["nm", "-DS", "--defined-only", library])
        return {(name, kind == "T" or size)
                for _, size, kind, name in map(str.split, listing.splitlines())}

    if why := released.unavailable():
        raise Skip(why)
    released.unpack(Path.cwd())
    old = "build/tools/libstreamcrypt.so"
    host.run(["make", f"-j{host.JOBS}", "-f", "userspace/Makefile", "CFLAGS=-O0", old])
    assert sizes(old) <= sizes(prefix() / "lib/libstreamcrypt.so")

    write_vectors()
    Path("quiet.c").write_text("void print_level(void *alg) {}\n")
    for name, *sources in (("burst", "samples/nea4_user.c"),
                           ("user", "selftests/host/userspace/user.c", "quiet.c")):
        host.run(["gcc", "-no-pie", "-fno-pic", "-pthread", "-I.", "-Iinclude", "-o", name,
                  *sources, old])
    shutil.rmtree("build")
    check_samples("./burst")
    host.run(["./user"])

    Path("sizes.c").write_text("#include <streamcrypt/hbsh.h>\n#include <streamcrypt/snow.h>\n" +
                               "".join(f"struct streamcrypt_{name} a_{name};\n" for name in
                                       ("stream", "msg", "job", "3gpp", "hbsh_key")))
    assert host.run(["gcc", "-S", "-o-", "sizes.c", "-Iinclude"]) == \
        host.run(["gcc", "-S", "-o-", "sizes.c", *pkg_config("--cflags")])


@case
def from_cplusplus():
    host.need("g++")
    build_user("-fPIC", *pkg_config("--libs"), language="c++")
    assert_best(levels())


@case
def with_the_algorithms_copied_into_the_program():
    build_user("-fno-pic", "-no-pie", *pkg_config("--libs"))
    assert re.search(r"_COPY .* streamcrypt_lolmini\b", host.run(["readelf", "-rW", "user"]))
    assert_best(levels())


@case
def the_archive_inside_another_library():
    Path("plugin.c").write_text("#include <streamcrypt/lol.h>\nvoid *a = &streamcrypt_lolmini;\n")
    host.run(["gcc", "-shared", "-fPIC", "plugin.c", *pkg_config("--cflags"), "-Wl,-z,defs,-z,text",
              prefix() / "lib/libstreamcrypt.a"])


@case
def statically_and_on_older_cpus():
    host.need("qemu-user")
    build_user("-static", *pkg_config("--static", "--libs"))
    assert_best(levels())
    build_user("-static", *loose_objects())
    # Without XSAVE the CPU still shows AVX2, but nothing saves its registers.
    for cpu, level in (("Nehalem", "generic"), ("Westmere", "aesni"),
                       ("Haswell", "aesni (AVX2 is usable)"), ("Haswell,-xsave", "aesni")):
        assert set(levels("qemu-x86_64", "-cpu", cpu).values()) == {level}, cpu


@case
def code_that_fails_its_self_test_is_not_used():
    def break_code(*names):
        build_user("-static", *loose_objects(),
                   *(f"-Wl,--wrap={name},--defsym=__wrap_{name}=do_nothing" for name in names))

    break_code(*(f"snowvi_{level}" for level in ("aesni", "avx2", "avx512")))
    found = levels()
    assert found["snowvi"].startswith("generic")
    assert_best({name: level for name, level in found.items() if "snowvi" not in name})
    break_code("snowvi_xor_generic")
    status, said = host.attempt(["./user"])
    assert status and re.search("snow.*: Operation not permitted", said), said


@case
def on_arm64():
    host.need("qemu-user")
    library = tools.build("arm64", "libstreamcrypt.so")
    build_user(library, f"-Wl,-rpath,{library.parent}", compiler=tools.COMPILERS["arm64"][0])
    # The loader would come upon the host's copy first.
    emulator = ("qemu-aarch64", "-L", "/usr/aarch64-linux-gnu", "-U", "LD_LIBRARY_PATH", "-cpu")
    for cpu in ("max", "cortex-a53"):
        assert set(levels(*emulator, cpu).values()) == {"ce"}
    opens_the_frozen_file(*emulator, "max", tools.build("arm64"))


@case
def as_plain_c_on_a_big_endian_32_bit_cpu():
    host.need("qemu-user")
    build_user("-static", tools.build("powerpc", "libstreamcrypt.a"),
               compiler=tools.COMPILERS["powerpc"][0])
    assert set(levels("qemu-ppc").values()) == {"generic"}
    opens_the_frozen_file("qemu-ppc", tools.build("powerpc"))


if __name__ == "__main__":
    with scratch:
        host.main(run_cases)
