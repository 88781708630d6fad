// SPDX-License-Identifier: GPL-2.0-only
/* checkpatch-ignore: ENOSYS */
/*
 * Whether ESP accepts our names. The kernel does not publish its list, so the
 * only test is to add a state. A child does so in a network namespace of its
 * own, which no packet can reach and which goes away with it.
 */
#include <errno.h>
#include <netinet/in.h>
#include <linux/netlink.h>
#include <linux/xfrm.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "command.h"

/* Of an algorithm's IV, the packet carries this much, and a salt after the key is the rest. */
#define PACKET_IV_SIZE	8
#define MAX_KEY_SIZE	64

/* Returns 0 or a negative error. The key is zeros. */
static int add_state(int netlink, const struct driver *d, u32 spi)
{
	struct {
		struct nlmsghdr header;
		struct xfrm_usersa_info state;
		struct nlattr attribute;
		u8 algorithm[sizeof(struct xfrm_algo_aead) + MAX_KEY_SIZE];
	} request = {
		.header = { sizeof(request), XFRM_MSG_NEWSA, NLM_F_REQUEST | NLM_F_ACK },
		.state = {
			.id = { .spi = htonl(spi), .proto = IPPROTO_ESP },
			.family = AF_INET,
		},
		.attribute = { sizeof(request) - offsetof(typeof(request), attribute),
			       XFRMA_ALG_AEAD },
	};
	struct xfrm_algo_aead algorithm = {
		.alg_key_len = 8 * (STREAMCRYPT_KEY_SIZE + d->iv_size - PACKET_IV_SIZE),
		.alg_icv_len = 8 * STREAMCRYPT_TAG_SIZE,
	};
	struct {
		struct nlmsghdr header;
		struct nlmsgerr answer;
	} reply;

	snprintf(algorithm.alg_name, sizeof(algorithm.alg_name), "esp(%.58s)", d->name);
	memcpy(request.algorithm, &algorithm, sizeof(algorithm));
	if (send(netlink, &request, sizeof(request), 0) < 0 ||
	    recv(netlink, &reply, sizeof(reply), 0) < 0)
		return -errno;
	return reply.answer.error;
}

static bool suits_esp(const struct driver *d)
{
	return names_our_cipher(d->name) && strstr(d->name, "_gcm");
}

static void try_names(const struct driver *drivers, size_t count)
{
	bool unlisted = false;
	int netlink;

	if (unshare(CLONE_NEWNET)) {
		printf("  not checked: %s\n", errno == EPERM ? "that needs root" :
							       "no network namespace to try it in");
		return;
	}
	netlink = socket(AF_NETLINK, SOCK_RAW, NETLINK_XFRM);
	if (netlink < 0) {
		printf("  refuses all: the kernel has no IPsec: %m\n");
		return;
	}
	for (size_t i = 0; i < count; i++) {
		int err;

		if (!suits_esp(&drivers[i]))
			continue;
		err = add_state(netlink, &drivers[i], 256 + i);
		printf("  %s esp(%s)%s%s\n", err ? "refuses" : "accepts", drivers[i].name,
		       err ? ": " : "",
		       !err ? "" : err == -ENOSYS ? "not in the kernel's list" : strerror(-err));
		unlisted |= err == -ENOSYS;
	}
	if (unlisted)
		puts("  To add them, run 'make install-xfrm-algo' in the sources, and reboot.");
}

void report_esp(const struct driver *drivers, size_t count)
{
	bool any = false;
	pid_t child;

	puts("ESP");
	for (size_t i = 0; i < count; i++)
		any |= suits_esp(&drivers[i]);
	if (!any) {
		puts("  not checked: neither lol nor snowvi is loaded");
		return;
	}
	fflush(stdout);
	child = fork();
	if (child < 0)
		die_of_errno("cannot check ESP");
	if (!child) {
		try_names(drivers, count);
		_exit(!!fflush(stdout));
	}
	waitpid(child, NULL, 0);
}
