/** Plans changes to tables that are plain folders, and decides what may be removed. */
@NullMarked
package dev.tarn.storage.folder;

import org.jspecify.annotations.NullMarked;
