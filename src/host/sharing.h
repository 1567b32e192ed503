/* When the host's threads share the members of a batch. */
#pragma once

/* In elements. Below the first, starting threads costs more than it saves. From the second on,
 * OpenBLAS's threads serve one member well, and several callers would only wait for each other. */
enum { LEAST_SHARED_ELEMENTS = 1 << 12, LARGE_MEMBER = 1 << 17 };
