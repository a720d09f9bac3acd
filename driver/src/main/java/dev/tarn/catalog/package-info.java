/** What the warehouse knows about its databases, tables and partitions, as immutable values. */
@NullMarked
package dev.tarn.catalog;

import org.jspecify.annotations.NullMarked;
