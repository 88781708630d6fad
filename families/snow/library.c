// SPDX-License-Identifier: GPL-2.0-only
/* 3GPP's 256-NEA4, 256-NIA4 and 256-NCA4 for one packet, from COUNT, BEARER and DIRECTION. */
#include "families/snow/iv.h"
#include "families/snow/snow.h"

int streamcrypt_nea4_iv(u8 iv[SNOW_IV_SIZE],
			const struct streamcrypt_3gpp *packet)
{
	return sc_3gpp_iv(iv, &streamcrypt_snow5g, packet, 0);
}
EXPORT_SYMBOL_GPL(streamcrypt_nea4_iv);

int streamcrypt_nia4_iv(u8 iv[SNOW_IV_SIZE],
			const struct streamcrypt_3gpp *packet, size_t tag_len)
{
	return sc_3gpp_iv(iv, &streamcrypt_snow5g_nia4, packet, tag_len);
}
EXPORT_SYMBOL_GPL(streamcrypt_nia4_iv);

int streamcrypt_nca4_iv(u8 iv[SNOW_IV_SIZE],
			const struct streamcrypt_3gpp *packet, size_t tag_len)
{
	return sc_3gpp_iv(iv, &streamcrypt_snow5g_nca4, packet, tag_len);
}
EXPORT_SYMBOL_GPL(streamcrypt_nca4_iv);

/* How run() is to treat a message */
#define OPEN	BIT(0)
#define BITS	BIT(1)

static int run(const struct streamcrypt_3gpp *packet,
	       const struct streamcrypt_msg *msg,
	       const struct streamcrypt_alg *alg, unsigned int how)
{
	bool aead = alg != &streamcrypt_snow5g;
	struct streamcrypt_msg whole = *msg;
	u8 iv[SNOW_IV_SIZE];

	if (msg->iv_len || sc_3gpp_iv(iv, alg, packet, msg->tag_len))
		return -EINVAL;
	whole.iv = iv;
	whole.iv_len = SNOW_IV_SIZE;

	if (how & BITS)
		return sc_flat_run_bits(alg, &whole, aead, how & OPEN);
	if (msg->len > SC_3GPP_MAX_LEN)
		return -EINVAL;
	if (!aead)
		return streamcrypt_encrypt(alg, &whole);
	return how & OPEN ? streamcrypt_open(alg, &whole) : streamcrypt_seal(alg, &whole);
}

int streamcrypt_nea4(const struct streamcrypt_3gpp *packet,
		     const struct streamcrypt_msg *msg)
{
	return run(packet, msg, &streamcrypt_snow5g, 0);
}
EXPORT_SYMBOL_GPL(streamcrypt_nea4);

int streamcrypt_nia4_sign(const struct streamcrypt_3gpp *packet,
			  const struct streamcrypt_msg *msg)
{
	return run(packet, msg, &streamcrypt_snow5g_nia4, 0);
}
EXPORT_SYMBOL_GPL(streamcrypt_nia4_sign);

int streamcrypt_nia4_verify(const struct streamcrypt_3gpp *packet,
			    const struct streamcrypt_msg *msg)
{
	return run(packet, msg, &streamcrypt_snow5g_nia4, OPEN);
}
EXPORT_SYMBOL_GPL(streamcrypt_nia4_verify);

int streamcrypt_nca4_seal(const struct streamcrypt_3gpp *packet,
			  const struct streamcrypt_msg *msg)
{
	return run(packet, msg, &streamcrypt_snow5g_nca4, 0);
}
EXPORT_SYMBOL_GPL(streamcrypt_nca4_seal);

int streamcrypt_nca4_open(const struct streamcrypt_3gpp *packet,
			  const struct streamcrypt_msg *msg)
{
	return run(packet, msg, &streamcrypt_snow5g_nca4, OPEN);
}
EXPORT_SYMBOL_GPL(streamcrypt_nca4_open);

int streamcrypt_nea4_bits(const struct streamcrypt_3gpp *packet,
			  const struct streamcrypt_msg *msg)
{
	return run(packet, msg, &streamcrypt_snow5g, BITS);
}
EXPORT_SYMBOL_GPL(streamcrypt_nea4_bits);

int streamcrypt_nia4_sign_bits(const struct streamcrypt_3gpp *packet,
			       const struct streamcrypt_msg *msg)
{
	return run(packet, msg, &streamcrypt_snow5g_nia4, BITS);
}
EXPORT_SYMBOL_GPL(streamcrypt_nia4_sign_bits);

int streamcrypt_nia4_verify_bits(const struct streamcrypt_3gpp *packet,
				 const struct streamcrypt_msg *msg)
{
	return run(packet, msg, &streamcrypt_snow5g_nia4, BITS | OPEN);
}
EXPORT_SYMBOL_GPL(streamcrypt_nia4_verify_bits);

int streamcrypt_nca4_seal_bits(const struct streamcrypt_3gpp *packet,
			       const struct streamcrypt_msg *msg)
{
	return run(packet, msg, &streamcrypt_snow5g_nca4, BITS);
}
EXPORT_SYMBOL_GPL(streamcrypt_nca4_seal_bits);

int streamcrypt_nca4_open_bits(const struct streamcrypt_3gpp *packet,
			       const struct streamcrypt_msg *msg)
{
	return run(packet, msg, &streamcrypt_snow5g_nca4, BITS | OPEN);
}
EXPORT_SYMBOL_GPL(streamcrypt_nca4_open_bits);
