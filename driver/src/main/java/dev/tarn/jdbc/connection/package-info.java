/** Connections and statements over a backend, whether it is embedded or remote. */
@NullMarked
package dev.tarn.jdbc.connection;

import org.jspecify.annotations.NullMarked;
