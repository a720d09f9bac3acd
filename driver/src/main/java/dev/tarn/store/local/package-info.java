/** The file systems that this machine has mounted. */
@NullMarked
package dev.tarn.store.local;

import org.jspecify.annotations.NullMarked;
