// SPDX-License-Identifier: GPL-2.0-only
package main

// #cgo pkg-config: streamcrypt
// #include <streamcrypt/streamcrypt.h>
import "C"
import "fmt"

func main() {
	alg := C.streamcrypt_find(C.CString("lolmini_gcm"))
	key, text, opened := [C.STREAMCRYPT_KEY_SIZE]C.uint8_t{1}, []C.uint8_t("hello"), [5]C.uint8_t{}
	size := C.streamcrypt_iv_size(alg) + 5 + C.streamcrypt_tag_size(alg)
	box := make([]C.uint8_t, size)

	made := C.streamcrypt_box(alg, &box[0], &text[0], 5, nil, 0, &key[0])
	status := C.streamcrypt_unbox(alg, &opened[0], &box[0], size, nil, 0, &key[0])
	fmt.Printf("%d %d %d %s\n", size, made, status, opened[:])
}
