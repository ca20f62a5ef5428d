/** Makes up tables to try things out on. */
package dev.opflow.prepare.generate;
