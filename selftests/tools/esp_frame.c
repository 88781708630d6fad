// SPDX-License-Identifier: GPL-2.0-only
/*
 * esp_frame capture DEVICE TEXT ADDRESS
 *	Sends TEXT to ADDRESS over UDP, and prints in hex the ESP frame that leaves.
 * esp_frame replay DEVICE HEX [OFFSET...]
 *	Sends that frame; with offsets, once for each, with a bit of that byte
 *	flipped. Negative ones count from the end.
 * esp_frame ivs DEVICE COMMAND
 *	Runs the shell command, and prints the SPI and IV of each IPv6 ESP packet that
 *	arrived meanwhile.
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
#define IP6_NEXT_HEADER	(ETH_HLEN + 6)
#define IP6_PAYLOAD	(ETH_HLEN + 40)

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

static void list_ivs(int fd, const char *command)
{
	struct sockaddr_ll from;

	if (setsockopt(fd, SOL_SOCKET, SO_RCVBUFFORCE, &(int){ 64 << 20 }, sizeof(int)))
		err(1, "cannot make room for the frames");
	if (system(command))
		errx(1, "failed: %s", command);
	while (recvfrom(fd, frame, sizeof(frame), MSG_DONTWAIT, (void *)&from,
			&(socklen_t){ sizeof(from) }) > 0) {
		if (from.sll_pkttype == PACKET_OUTGOING || from.sll_protocol != htons(ETH_P_IPV6) ||
		    frame[IP6_NEXT_HEADER] != IPPROTO_ESP)
			continue;
		/* The sequence number lies between the two. */
		for (int i = 0; i < 16; i += i == 3 ? 5 : 1)
			printf("%02x", frame[IP6_PAYLOAD + i]);
		putchar('\n');
	}
}

int main(int argc, char **argv)
{
	if (argc == 5 && !strcmp(argv[1], "capture"))
		capture(open_device(argv[2]), argv[3], argv[4]);
	else if (argc >= 4 && !strcmp(argv[1], "replay"))
		replay(open_device(argv[2]), argv[3], argv + 4);
	else if (argc == 4 && !strcmp(argv[1], "ivs"))
		list_ivs(open_device(argv[2]), argv[3]);
	else
		errx(2, "usage: capture|replay|ivs DEVICE ARGUMENT...; see esp_frame.c");
	return 0;
}
