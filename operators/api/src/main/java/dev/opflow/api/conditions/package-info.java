/** Tests of cells that people build by pointing, for filters and if-then rules. */
package dev.opflow.api.conditions;
