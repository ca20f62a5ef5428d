/** The versions of the workspace's model files. */
package dev.opflow.web.models;
