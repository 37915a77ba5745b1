/** Browsers give some kinds of video no type. */
export const isVideo = ({ type, name }: File) =>
  type.startsWith('video/') || /\.(mp4|m4v|mov|webm|mkv|avi|wmv|mpe?g|ogv|3gp)$/i.test(name);
