/**
 * What operators and plugins are tested with: small tables, single runs, and the contract suite.
 */
package dev.opflow.testkit;
