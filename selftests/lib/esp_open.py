# SPDX-License-Identifier: GPL-2.0-only
"""Opens an Ethernet frame of ESP with scripts/model.py, and prints the UDP payload inside.

Usage: esp_open.py AEAD HEX_KEY HEX_FRAME [HIGH_SEQUENCE_WORD]
"""

import socket
import sys

import model

ETHERNET, IPV4, UDP = 14, 20, 8

name, key, frame = sys.argv[1], bytes.fromhex(sys.argv[2]), bytes.fromhex(sys.argv[3])
high = b"".join(int(word).to_bytes(4, "big") for word in sys.argv[4:])
esp = frame[ETHERNET + IPV4:]
spi, sequence, iv, sealed = esp[:4], esp[4:8], esp[8:16], esp[16:]

# Sealing is an XOR with keystream, so it also deciphers.
nonce, aad = key[32:] + iv, spi + high + sequence
text = model.seal(name, key[:32], nonce, aad, sealed[:-16])[:-16]
if model.seal(name, key[:32], nonce, aad, text) != sealed:
    sys.exit("the tag is wrong")
padding, protocol = text[-2:]
headers = {socket.IPPROTO_UDP: UDP, socket.IPPROTO_IPIP: IPV4 + UDP}[protocol]
print(text[headers:-2 - padding].decode())
