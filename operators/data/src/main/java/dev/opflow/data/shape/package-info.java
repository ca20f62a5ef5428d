/** What operators on rows and columns share: parts, origins, limits and the account of rows. */
package dev.opflow.data.shape;
