// The bundler gathers imported style sheets into index.css.
declare module '*.css';
