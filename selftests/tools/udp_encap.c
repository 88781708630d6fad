// SPDX-License-Identifier: GPL-2.0-only
/*
 * Usage: udp_encap 4|6
 *
 * The kernel takes ESP out of UDP only while a socket, usually an IKE daemon's,
 * asks for that. Leaves a process that holds one on port 4500, and prints its id.
 */
#include <err.h>
#include <netinet/in.h>
#include <netinet/udp.h>
#include <stdio.h>
#include <unistd.h>

#include <linux/xfrm.h>

#define PORT	4500

int main(int argc, char **argv)
{
	const int family = argc == 2 && *argv[1] == '6' ? AF_INET6 : AF_INET;
	/* With no address, an IPv4 socket reads this the same way. */
	const struct sockaddr_in6 any = { .sin6_family = family, .sin6_port = htons(PORT) };
	/* In transport mode, the policy would want these datagrams to be inside ESP too. */
	const struct xfrm_userpolicy_info bypass = { .sel.family = family, .dir = XFRM_POLICY_IN };
	int fd = socket(family, SOCK_DGRAM, 0);
	pid_t child;

	if (fd < 0 || bind(fd, (void *)&any, sizeof(any)) ||
	    setsockopt(fd, family == AF_INET ? IPPROTO_IP : IPPROTO_IPV6,
		       family == AF_INET ? IP_XFRM_POLICY : IPV6_XFRM_POLICY,
		       &bypass, sizeof(bypass)) ||
	    setsockopt(fd, IPPROTO_UDP, UDP_ENCAP, &(int){ UDP_ENCAP_ESPINUDP }, sizeof(int)))
		err(1, "port %d", PORT);
	child = fork();
	if (child < 0)
		err(1, "fork");
	if (!child) {
		close(STDOUT_FILENO);
		return pause();
	}
	printf("%d\n", child);
	return 0;
}
