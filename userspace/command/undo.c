// SPDX-License-Identifier: GPL-2.0-only
/* Takes back an unfinished output when the command fails or a signal kills it. */
#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "command.h"

/* The size of the kernel's set of signals */
#define SIGNAL_BYTES	((NSIG - 1 + 7) / 64 * 8)

static void (*_Atomic action)(void);

static void undo(void)
{
	if (action)
		action();
}

/* SA_RESETHAND has put the default action back. raise() would refuse a reserved signal. */
static void undo_and_stop(int number)
{
	undo();
	kill(getpid(), number);
}

static bool is_fatal(int number)
{
	static const int harmless[] = {
		SIGCHLD, SIGCONT, SIGSTOP, SIGTSTP, SIGTTIN, SIGTTOU, SIGURG, SIGWINCH,
	};

	for (size_t i = 0; i < ARRAY_SIZE(harmless); i++)
		if (number == harmless[i])
			return false;
	return true;
}

static void catch_fatal_signals(void)
{
	struct sigaction ours = { .sa_handler = undo_and_stop, .sa_flags = SA_RESETHAND }, old;
	unsigned long raw[16];
	int caught = 0;

	sigfillset(&ours.sa_mask);
	for (int number = 1; number < NSIG; number++) {
		if (!is_fatal(number))
			continue;
		if (!sigaction(number, NULL, &old)) {
			/* Under nohup, a signal is ignored and must stay so. */
			if (old.sa_handler == SIG_DFL && !sigaction(number, &ours, NULL))
				caught = number;
		} else if (!syscall(SYS_rt_sigaction, caught, NULL, raw, SIGNAL_BYTES)) {
			/* The C library keeps a few signals for threads, but they kill us too. */
			syscall(SYS_rt_sigaction, number, raw, NULL, SIGNAL_BYTES);
		}
	}
}

/* From now on a failure calls @what, which must be safe in a signal handler; or NULL. */
void undo_with(void (*what)(void))
{
	static bool prepared;

	action = what;
	if (!prepared) {
		atexit(undo);
		catch_fatal_signals();
	}
	prepared = true;
}

/* Puts off signals, for a step that must not be parted from its call of undo_with(). */
void hold_signals(bool hold)
{
	static sigset_t before;
	int error = errno;
	sigset_t all;

	sigfillset(&all);
	sigprocmask(SIG_SETMASK, hold ? &all : &before, hold ? &before : NULL);
	errno = error;
}
