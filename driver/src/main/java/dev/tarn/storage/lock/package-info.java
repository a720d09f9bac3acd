/** Leases on folders, by which writers take turns and readers list a settled state. */
@NullMarked
package dev.tarn.storage.lock;

import org.jspecify.annotations.NullMarked;
