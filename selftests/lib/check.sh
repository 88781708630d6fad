# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=sh
# What the shell tests of AF_ALG and disks share.

# shellcheck source=/dev/null
. "$KTAP_HELPERS"

work=$(mktemp -d /run/test.XXXXXX)
trap 'rm -rf "$work"' EXIT
ktap_print_header

# check NAME COMMAND...: one result. The command runs under "set -e", and is traced if it fails.
check()
{
	check_name=$1
	shift
	(set -ex; "$@") >"$work/trace" 2>&1
	# As the condition of an "if", the subshell would ignore "set -e".
	# shellcheck disable=SC2181
	if [ $? = 0 ]; then
		ktap_test_pass "$check_name"
	else
		tail -n 25 "$work/trace" | cut -c-200 | sed 's/^/# /'
		ktap_test_fail "$check_name"
	fi
}

# fails_with TEXT COMMAND...: the command must fail, and say this.
fails_with()
{
	wanted=$1
	shift
	if "$@" >"$work/said" 2>&1; then
		return 1
	fi
	cat "$work/said"
	grep -q -- "$wanted" "$work/said"
}

# from_docs PAGE HEADING: runs the shell examples under that heading.
from_docs()
{
	examples=$(awk -v heading="$2" '
		/^```/ { code = $0 == "```sh"; fenced = !fenced; next }
		!fenced && sub(/^#+ /, "") { wanted = $0 == heading }
		wanted && code' "$docs/$1")
	[ -n "$examples" ]
	eval "$examples"
}
docs=$PWD/docs

finish()
{
	ktap_set_plan $((KTAP_TESTNO - 1))
	ktap_finished
}
