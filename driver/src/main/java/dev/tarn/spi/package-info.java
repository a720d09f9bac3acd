/** What the JDBC classes and the server ask of a warehouse, whether it is embedded or remote. */
@NullMarked
package dev.tarn.spi;

import org.jspecify.annotations.NullMarked;
