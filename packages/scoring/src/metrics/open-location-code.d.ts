// The package has no types, and @types/open-location-code describes static methods that it does not have.
declare module "open-location-code" {
  const exported: {
    OpenLocationCode: new () => {
      isFull(code: string): boolean;
      decode(code: string): { latitudeCenter: number; longitudeCenter: number };
    };
  };
  export default exported;
}
