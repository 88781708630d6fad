// SPDX-License-Identifier: GPL-2.0-only
/* The kernel's ciphers through AF_ALG, and the reason when they are out of reach. */
#include <crypto/utils.h>
#include <errno.h>
#include <linux/if_alg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "command.h"

#define IV_SIZE		16
/* A chunk and its tag, in whole pages of any size */
#define BUFFER_SIZE	(128 * 1024)

/* Returns a socket, or a negative error. Binding loads the modules that it needs. */
int af_alg_bind(const char *type, const char *name)
{
	struct sockaddr_alg address = { .salg_family = AF_ALG };
	int fd = socket(AF_ALG, SOCK_SEQPACKET | SOCK_CLOEXEC, 0), error;

	if (fd < 0)
		return -errno;
	snprintf((char *)address.salg_type, sizeof(address.salg_type), "%s", type);
	snprintf((char *)address.salg_name, sizeof(address.salg_name), "%s", name);
	if (!bind(fd, (struct sockaddr *)&address, sizeof(address)))
		return fd;
	error = errno;
	close(fd);
	return -error;
}

/* After a bind has asked for it, a module that is not there cannot be had. */
static bool is_present(const char *module)
{
	return module_is_loaded(module) || module_place(module) == BUILT_IN;
}

static bool is_stuck(const char *module)
{
	return !module_is_loaded(module) && module_place(module) == ON_DISK;
}

/* The module that serves sockets of a type */
static const char *interface(const char *type)
{
	static char module[sizeof("algif_skcipher")];

	snprintf(module, sizeof(module), "algif_%s", type);
	return module;
}

/* Code that is built in shows nowhere in /sys, but it does bind. */
static bool serves_type(const char *type)
{
	int fd = af_alg_bind(type, !strcmp(type, "aead") ? "gcm(aes)" :
				   !strcmp(type, "hash") ? "sha256" : "ctr(aes)");

	return fd >= 0 ? !close(fd) : is_present(interface(type));
}

/* A number in /proc/sys, or 0 if this kernel has no such setting */
static int setting(const char *path)
{
	char value[LINE_SIZE];

	return read_line(path, value) ? atoi(value) : 0;
}

/* From Linux 7.3: 1 for the allow-list, 2 for no AF_ALG at all */
int af_alg_restriction(void)
{
	return setting("/proc/sys/crypto/af_alg_restrict");
}

/* Whether @error from af_alg_bind() came only once the kernel had looked for the algorithm */
bool af_alg_looked(int error, const char *type)
{
	return error == -ENOENT && !af_alg_restriction() && serves_type(type);
}

#define explanation(...)	(snprintf(text, sizeof(text), __VA_ARGS__), text)
#define LIFT_RESTRICTION	"as root, run: sysctl -w crypto.af_alg_restrict=0"

static const char *explain_absence(const char *module, bool ours)
{
	static char text[2 * LINE_SIZE];

	if (module_place(module) == ON_DISK && setting("/proc/sys/kernel/modules_disabled"))
		return explanation("the module %s cannot load, since %s; list it in %s, and reboot",
				   module, "kernel.modules_disabled is set", "/etc/modules-load.d");
	if (module_place(module) == ON_DISK)
		return explanation("the module %s is blocked or failed to load; look for it in %s%s",
				   module, "/etc/modprobe.d and dmesg, then as root, run: modprobe ",
				   module);
	if (!ours)
		return explanation("this kernel lacks the module %s; use one with AF_ALG", module);
	return explanation("the module %s is not installed for this kernel; %s", module,
			   "install streamcrypt-dkms, or run 'make install' in the sources");
}

/*
 * Gives the cause and the cure of @error from af_alg_bind(), for an algorithm of
 * @module. The kernel says ENOENT for three different things.
 */
const char *af_alg_explain(int error, const char *type, const char *name, const char *module)
{
	static char text[2 * LINE_SIZE];

	if (error == -EAFNOSUPPORT && af_alg_restriction() == 2)
		return "AF_ALG is switched off; " LIFT_RESTRICTION;
	if (error == -EAFNOSUPPORT && !is_present("af_alg"))
		return explain_absence("af_alg", false);
	if (error == -EAFNOSUPPORT || error == -EPERM || error == -EACCES)
		return "AF_ALG is forbidden by a container's or service's security policy; allow it there";
	if (error != -ENOENT)
		return explanation("AF_ALG refuses %s: %s", name, strerror(-error));
	if (setting("/proc/sys/crypto/fips_enabled"))
		return "the kernel was booted with fips=1, which forbids our algorithms";
	/* Lifting the allow-list has a price, so first what would fail without it too */
	if (af_alg_restriction() ? is_stuck(interface(type)) : !serves_type(type))
		return explain_absence(interface(type), false);
	if (af_alg_restriction() && (module_is_loaded(module) || module_place(module) != NOWHERE))
		return "the kernel's allow-list hides our algorithms; " LIFT_RESTRICTION;
	if (!is_present(module))
		return explain_absence(module, true);
	return explanation("the loaded module %s has no %s; upgrade it, then as root, run: %s%s",
			   module, name, "modprobe -r ", module);
}

/* The socket that requests go to, and its key */
static int operation = -1;
static u8 operation_key[STREAMCRYPT_KEY_SIZE];

/* Recent kernels' default for the memory that a socket's keys and requests may take */
#define USUAL_OPTMEM	131072

static _Noreturn void die_of_af_alg(int error)
{
	int optmem = setting("/proc/sys/net/core/optmem_max");

	if ((error == ENOMEM || error == ENOBUFS) && optmem < USUAL_OPTMEM)
		die("--kernel: AF_ALG is short of memory for a request; as root, run: %s=%d",
		    "sysctl -w net.core.optmem_max", USUAL_OPTMEM);
	die("--kernel: AF_ALG: %s", strerror(error));
}

/* Short of room to send, the kernel would block; to receive, seal a prefix as if it were all. */
static void need_buffer(int option, const char *limit)
{
	int size = BUFFER_SIZE;
	socklen_t len = sizeof(size);

	if (setsockopt(operation, SOL_SOCKET, option, &size, len) ||
	    getsockopt(operation, SOL_SOCKET, option, &size, &len))
		die_of_af_alg(errno);
	if (size < BUFFER_SIZE)
		die("--kernel: a chunk does not fit a socket's buffer; as root, run: sysctl -w %s=%d",
		    limit, BUFFER_SIZE);
}

/* A socket's key cannot change while it is in use, so each key gets its own. */
static void set_key(const u8 key[STREAMCRYPT_KEY_SIZE])
{
	int tfm = af_alg_bind("aead", SC_FILE_ALGORITHM);

	if (tfm < 0)
		die("--kernel: %s", af_alg_explain(tfm, "aead", SC_FILE_ALGORITHM, "lol"));
	if (setsockopt(tfm, SOL_ALG, ALG_SET_KEY, key, STREAMCRYPT_KEY_SIZE))
		die_of_af_alg(errno);
	if (operation >= 0)
		close(operation);
	operation = accept4(tfm, NULL, NULL, SOCK_CLOEXEC);
	if (operation < 0)
		die_of_af_alg(errno);
	need_buffer(SO_SNDBUF, "net.core.wmem_max");
	need_buffer(SO_RCVBUF, "net.core.rmem_max");
	close(tfm);
	memcpy(operation_key, key, sizeof(operation_key));
}

/* Adds a control message of one word and @len more bytes. */
static void add_control(struct msghdr *header, int type, u32 word, const u8 *more, size_t len)
{
	struct cmsghdr *control = (void *)((u8 *)header->msg_control + header->msg_controllen);

	control->cmsg_level = SOL_ALG;
	control->cmsg_type = type;
	control->cmsg_len = CMSG_LEN(sizeof(word) + len);
	memcpy(CMSG_DATA(control), &word, sizeof(word));
	if (len)
		memcpy(CMSG_DATA(control) + sizeof(word), more, len);
	header->msg_controllen += CMSG_SPACE(sizeof(word) + len);
}

static int check_whole(ssize_t done, size_t wanted)
{
	return done < 0 ? -errno : (size_t)done != wanted ? -EIO : 0;
}

/* An sc_file_crypt. It returns 0 or -EBADMSG, and dies of any other error. */
int af_alg_crypt(const struct streamcrypt_msg *msg, int open)
{
	_Alignas(struct cmsghdr) u8 control[3 * CMSG_SPACE(sizeof(u32) + IV_SIZE)] = {};
	size_t tag_in = open ? msg->tag_len : 0, tag_out = open ? 0 : msg->tag_len;
	size_t out_len = msg->aad_len + msg->len + tag_out;
	u8 aad_copy[LINE_SIZE];
	struct iovec in[] = {
		{ (void *)msg->aad, msg->aad_len },
		{ (void *)msg->src, msg->len },
		{ msg->tag, tag_in },
	};
	struct iovec out[] = {
		/* A read of no bytes makes no request, and so would check no tag. */
		{ aad_copy, out_len ? msg->aad_len : 1 },
		{ msg->dst, msg->len },
		{ msg->tag, tag_out },
	};
	struct msghdr request = { .msg_iov = in, .msg_iovlen = 3, .msg_control = control };
	struct msghdr reply = { .msg_iov = out, .msg_iovlen = 3 };
	int err;

	assert(msg->iv_len == IV_SIZE && msg->aad_len <= sizeof(aad_copy));
	if (operation < 0 || crypto_memneq(msg->key, operation_key, sizeof(operation_key)))
		set_key(msg->key);
	add_control(&request, ALG_SET_OP, open ? ALG_OP_DECRYPT : ALG_OP_ENCRYPT, NULL, 0);
	add_control(&request, ALG_SET_AEAD_ASSOCLEN, msg->aad_len, NULL, 0);
	add_control(&request, ALG_SET_IV, IV_SIZE, msg->iv, IV_SIZE);

	err = check_whole(sendmsg(operation, &request, MSG_DONTWAIT),
			  msg->aad_len + msg->len + tag_in) ?:
	      check_whole(recvmsg(operation, &reply, MSG_DONTWAIT), out_len);
	if (err && !(open && err == -EBADMSG))
		die_of_af_alg(-err);
	return err;
}

void af_alg_wipe(void)
{
	explicit_bzero(operation_key, sizeof(operation_key));
}
