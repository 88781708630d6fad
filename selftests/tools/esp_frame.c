// SPDX-License-Identifier: GPL-2.0-only
/*
 * esp_frame capture DEVICE TEXT ADDRESS
 *	Sends TEXT to ADDRESS over UDP, and prints in hex the ESP frame that leaves.
 * esp_frame replay DEVICE HEX [OFFSET...]
 *	Sends that frame; with offsets, once for each, with a bit of that byte
 *	flipped. Negative ones count from the end.
 */
#include <arpa/inet.h>
#include <err.h>
#include <net/ethernet.h>
#include <net/if.h>
#include <netpacket/packet.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DISCARD_PORT	9
#define IP_PROTOCOL	(ETH_HLEN + 9)

static unsigned char frame[ETH_FRAME_LEN];

static int open_device(const char *name)
{
	const struct timeval patience = { .tv_sec = 30 };
	const struct sockaddr_ll device = {
		.sll_family = AF_PACKET,
		.sll_protocol = htons(ETH_P_ALL),
		.sll_ifindex = if_nametoindex(name),
	};
	int fd = socket(AF_PACKET, SOCK_RAW, 0);

	if (fd < 0 || !device.sll_ifindex ||
	    bind(fd, (void *)&device, sizeof(device)) ||
	    setsockopt(fd, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof(patience)))
		err(1, "%s", name);
	return fd;
}

static void capture(int fd, const char *text, const char *address)
{
	const struct sockaddr_in to = {
		.sin_family = AF_INET,
		.sin_port = htons(DISCARD_PORT),
		.sin_addr.s_addr = inet_addr(address),
	};
	struct sockaddr_ll from;
	ssize_t len;

	if (sendto(socket(AF_INET, SOCK_DGRAM, 0), text, strlen(text), 0,
		   (void *)&to, sizeof(to)) < 0)
		err(1, "cannot send to %s", address);
	do {
		len = recvfrom(fd, frame, sizeof(frame), 0, (void *)&from,
			       &(socklen_t){ sizeof(from) });
		if (len < 0)
			err(1, "no ESP frame left");
	} while (from.sll_pkttype != PACKET_OUTGOING ||
		 from.sll_protocol != htons(ETH_P_IP) ||
		 frame[IP_PROTOCOL] != IPPROTO_ESP);

	for (ssize_t i = 0; i < len; i++)
		printf("%02x", frame[i]);
	putchar('\n');
}

static void send_frame(int fd, long len)
{
	if (send(fd, frame, len, 0) != len)
		err(1, "cannot send the frame");
}

static void replay(int fd, const char *hex, char **offsets)
{
	long len = 0;

	while (len < ETH_FRAME_LEN && sscanf(hex + 2 * len, "%2hhx", &frame[len]) == 1)
		len++;
	if (!len)
		errx(2, "the frame is empty");
	if (!*offsets)
		send_frame(fd, len);
	for (; *offsets; offsets++) {
		long at = (atol(*offsets) % len + len) % len;

		frame[at] ^= 2;
		send_frame(fd, len);
		frame[at] ^= 2;
	}
}

int main(int argc, char **argv)
{
	if (argc == 5 && !strcmp(argv[1], "capture"))
		capture(open_device(argv[2]), argv[3], argv[4]);
	else if (argc >= 4 && !strcmp(argv[1], "replay"))
		replay(open_device(argv[2]), argv[3], argv + 4);
	else
		errx(2, "usage: capture DEVICE TEXT ADDRESS | replay DEVICE HEX [OFFSET...]");
	return 0;
}
