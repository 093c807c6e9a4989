/** The bytes of each file that a sandbox needs. The build measures them. */
declare const sizes: Record<string, number | undefined>;
export default sizes;
