/** The store of {@code s3:} locations. Only this package knows the AWS SDK. */
@NullMarked
package dev.tarn.store.s3;

import org.jspecify.annotations.NullMarked;
